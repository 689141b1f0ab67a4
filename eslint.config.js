import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each layer may import those before it, never those after. */
const layers = [
  'base',
  'methods',
  'formats',
  'store',
  'catalog',
  'runs',
  'downloads',
  'resolving',
  'terminal',
  'analyses',
  'worker',
  'api',
  'cli',
];
const databaseModules = ['pg', '@prisma/*', '**/generated/prisma/**', '**/generated/graphql.js'];
const forbiddenModules = {
  methods: [...databaseModules, 'graphql', 'node:*'],
  formats: [...databaseModules, 'graphql'],
};

const forbidImports = (folder, group) => ({
  files: [`src/${folder}/**`],
  rules: {
    'no-restricted-imports': ['error', { patterns: [{ group, message: 'See the layers in docs/architecture.md.' }] }],
  },
});
const inFolders = (folders) => folders.map((folder) => `../**/${folder}/**`);

export default defineConfig(
  { ignores: ['dist', '**/generated'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      eqeqeq: ['error', 'always', { null: 'ignore' }],
    },
  },
  {
    files: ['src/web/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  layers
    .slice(0, -1)
    .map((layer, index) =>
      forbidImports(layer, [...inFolders([...layers.slice(index + 1), 'web']), ...(forbiddenModules[layer] ?? [])]),
    ),
  // The dashboard has folders of its own that are named like layers; a page's way out of src/web is longer.
  forbidImports(
    'web',
    layers.map((layer) => `../../../**/${layer}/**`),
  ),
);
