// Lists the web platform features that scripts and style sheets use, as keys of MDN's browser compatibility data.
import { createRequire } from 'node:module';
import { parse, walk } from 'css-tree';
import { SyntaxKind } from 'typescript/ast';
import { API } from 'typescript/sync';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The data's entry for a key such as `css.properties.mask`, if it has one. */
const entryOf = (key) => key.split('.').reduce((group, name) => group?.[name], data)?.__compat;

/** The first version of `browser` with the feature, or Infinity. Only support under exactly `prefix` counts. */
export function firstVersion(key, browser, prefix) {
  const versions = [entryOf(key).support[browser]]
    .flat()
    .filter((support) => support.version_added && !support.flags && !support.alternative_name)
    .filter((support) => support.prefix === prefix)
    // Partial support counts. It is listed as removed in the version that completed it.
    .filter((support) => !support.version_removed || support.partial_implementation)
    .map((support) => parseFloat(support.version_added.replace('≤', '')) || Infinity);
  return Math.min(...versions);
}

/** Every key under `key`, itself included. */
function keysUnder(key, group) {
  const children = Object.entries(group).filter(([name]) => name !== '__compat');
  return [key, ...children.flatMap(([name, child]) => keysUnder(`${key}.${name}`, child))];
}

/** The data files a CSS function under the type that it gives, as `css.types.color.color-mix`. */
const CSS_TYPES = keysUnder('css.types', data.css.types);
const CSS_UNITS = [
  [/^d(vw|vh|vi|vb|vmin|vmax)$/, 'viewport_percentage_units_dynamic'],
  [/^s(vw|vh|vi|vb|vmin|vmax)$/, 'viewport_percentage_units_small'],
  [/^l(vw|vh|vi|vb|vmin|vmax)$/, 'viewport_percentage_units_large'],
  [/^cq/, 'container_query_length_units'],
];

/** The keys that one node of a style sheet might have. `property` is that of the declaration around it. */
function styleKeys(node, property) {
  switch (node.type) {
    case 'Declaration':
      return [`css.properties.${node.property}`];
    case 'Identifier':
      return [`css.properties.${property}.${node.name}`];
    case 'Function': {
      const named = CSS_TYPES.filter((key) => key.endsWith(`.${node.name}`)).sort((a, b) => a.length - b.length);
      const isRelativeColour = node.children.first?.name === 'from';
      return [named[0] ?? '', isRelativeColour ? `${named[0]}.relative_syntax` : ''];
    }
    case 'Dimension':
      return [`css.types.length.${CSS_UNITS.find(([units]) => units.test(node.unit))?.[1] ?? node.unit}`];
    case 'PseudoClassSelector':
    case 'PseudoElementSelector':
      return [`css.selectors.${node.name}`];
    case 'NestingSelector':
      return ['css.selectors.nesting'];
    case 'Atrule':
      return [`css.at-rules.${node.name}`];
    case 'Feature':
      return [`css.at-rules.${node.kind}.${node.name}`];
    case 'FeatureRange':
      return [`css.at-rules.${node.kind}.range_syntax`];
    default:
      return [];
  }
}

/**
 * Each feature of a style sheet, as `{ key, place, prefixed }`. `prefixed` says that the same rule also sets the
 * property with `-webkit-` before it.
 */
export function styleFeatures(css) {
  const features = [];
  const onParseError = (error) => {
    throw error;
  };
  walk(parse(css, { parseCustomProperty: true, onParseError }), function (node) {
    const property = node.property ?? this.declaration?.property;
    const prefixed = this.block?.children.some((other) => other.property === `-webkit-${property}`) ?? false;
    const place = property ?? node.name;
    features.push(
      ...styleKeys(node, property)
        .filter(entryOf)
        .map((key) => ({ key, place, prefixed })),
    );
  });
  return features;
}

/** The keys that a global might have. */
const globalKeys = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];

/** The keys that a member of the interface `owner` might have. */
function memberKeys(owner, name) {
  const builtin = owner.replace(/^Readonly|Constructor$/g, '').replace(/^(Ui|I|Floa)\w+Array$/, 'TypedArray');
  return [
    `api.${owner}.${name}`,
    `api.${owner}.${name}_static`,
    `javascript.builtins.${builtin}.${name}`,
    `javascript.builtins.${builtin}.${name}.${name}`,
  ];
}

/** Each global, method, property and event of the platform that a TypeScript project uses, as `{ key, place }`. */
export function scriptFeatures(tsconfig) {
  const api = new API();
  try {
    const [project] = api.createSnapshot({ openProjects: [tsconfig] }).getProjects();
    const scripts = project.program.getSourceFileNames().filter((name) => name.endsWith('.js'));
    return scripts.flatMap((place) => keysInScript(project, place).map((key) => ({ key, place })));
  } finally {
    api.close();
  }
}

function keysInScript({ program, checker }, path) {
  const [names, events] = [[], []];
  program.getSourceFile(path).forEachChild(function visit(node) {
    if (node.kind === SyntaxKind.Identifier) names.push(node);
    const called = node.kind === SyntaxKind.CallExpression && (node.expression.name ?? node.expression).text;
    if (called === 'addEventListener') events.push(node.arguments[0].text);
    node.forEachChild(visit);
  });

  const keys = checker.getSymbolAtLocation(names).flatMap((symbol, index) => {
    if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return [];
    const { parent, text } = names[index];
    const isMember = parent.kind === SyntaxKind.PropertyAccessExpression && parent.name === names[index];
    if (!isMember) return globalKeys(text).find(entryOf) ?? [];
    // TypeScript declares some members on mixins, such as `CanvasPath`, which the data lists by receiver.
    const receiver = checker.getNonNullableType(checker.getTypeAtLocation(parent.expression));
    const owners = [
      symbol.getParent()?.name,
      receiver.getSymbol()?.name,
      parent.expression.text,
      'HTMLElement',
      'Element',
    ];
    return (
      owners
        .filter(Boolean)
        .flatMap((owner) => memberKeys(owner, text))
        .find(entryOf) ?? []
    );
  });
  const targets = ['Element', 'HTMLElement', 'Document', 'Window'];
  return [
    ...keys,
    ...events.flatMap((event) => targets.map((target) => `api.${target}.${event}_event`).find(entryOf) ?? []),
  ];
}
