mod cases;
mod maps;
