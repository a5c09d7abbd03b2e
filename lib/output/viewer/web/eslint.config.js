import js from '@eslint/js';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'];

export default [
  js.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // TypeScript knows the browser's names
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'max-lines-per-function': ['error', 75],
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Names must stay text: use dom.js.' })),
      ],
    },
  },
];
