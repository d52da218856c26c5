// The page's entry.

document.documentElement.dataset.input = matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse';
