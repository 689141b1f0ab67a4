// Bundles the pages into dist/web.
import { build } from 'vite';

await build();
