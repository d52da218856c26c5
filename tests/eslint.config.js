// Run from the repository's root, so that the patterns reach `static` as well: `tests/run lint`.
import js from '@eslint/js';
import globals from 'globals';

const UNLINKABLE = 'The bundler in build/ takes only named imports and exported declarations.';

export default [
  { ignores: ['target/', 'data/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-throw-literal': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'object-shorthand': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  {
    files: ['static/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'ExportDefaultDeclaration, ExportAllDeclaration', message: UNLINKABLE },
        {
          selector: 'AwaitExpression:not(:function *) ImportExpression',
          message: 'A chunk waits for the page to finish running, so the page must not wait for it at its top level.',
        },
      ],
    },
  },
  { files: ['tests/**', 'docs/**'], languageOptions: { globals: globals.node } },
  // These also hold functions that run inside the page.
  {
    files: ['tests/browser/**', 'tests/bench/**', 'tests/smoke/**', 'tests/screenshots.js'],
    languageOptions: { globals: globals.browser },
  },
];
