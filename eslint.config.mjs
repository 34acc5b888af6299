import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.venv/', '**/.rnmcp/', 'dist/'] },
  { files: ['**/*.jsx'] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: {
        ...globals.node,
        __DEV__: 'readonly',
        nativeFabricUIManager: 'readonly',
        __r: 'readonly',
        ErrorUtils: 'readonly',
      },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'prefer-const': 'error',
      // This rule does not see a use inside JSX, so it leaves component names alone.
      'no-unused-vars': ['error', { varsIgnorePattern: '^[A-Z]', argsIgnorePattern: '^(_|[A-Z])' }],
    },
  },
  {
    files: [
      'templates/**',
      'tests/apps/**',
      'bench/app/**',
      'runtime-js/app/**',
      'runtime-js/{webview,panel}/**',
    ],
    languageOptions: { globals: globals.browser },
  },
];
