// What `import sheet from './x.css' with { type: 'css' }` gives.
declare module '*.css' {
  const sheet: CSSStyleSheet;
  export default sheet;
}
