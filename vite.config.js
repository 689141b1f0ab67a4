import { defineConfig } from 'vite';

const page = (name, base, options) => ({
  root: `src/web/${name}`,
  base,
  logLevel: 'error',
  build: {
    outDir: `../../../dist/web/${name}`,
    emptyOutDir: true,
    reportCompressedSize: false,
    // The Content-Security-Policy takes no font from a data: address.
    assetsInlineLimit: 0,
  },
  ...options,
});

// `npx vite` serves the dashboard's source with hot reloading, in front of a running server.
const target = process.env.ONTOMICS_URL ?? 'http://127.0.0.1:4000';
const proxy = { '^/(graphql|graphiql|healthz|uploads|exports)': { target, ws: true } };

const dashboard = page('dashboard', '/', { server: { proxy } });
const others = {
  graphiql: page('graphiql', '/graphiql/', { worker: { format: 'es' } }),
  // The dashboard's views for Node, with all that they import, so that the server can draw their figures.
  figures: page('figures', '/', {
    // Libraries' builds for workers read no files beside them.
    ssr: { noExternal: true, target: 'webworker' },
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { ssr: 'main.ts', outDir: '../../../dist/web/figures', emptyOutDir: true },
  }),
};

export default defineConfig(({ mode }) => others[mode] ?? dashboard);
