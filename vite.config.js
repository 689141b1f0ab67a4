import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/web/graphiql',
  base: '/graphiql/',
  logLevel: 'error',
  worker: { format: 'es' },
  build: {
    outDir: '../../../dist/web/graphiql',
    emptyOutDir: true,
    reportCompressedSize: false,
  },
});
