import { createRequire } from 'node:module';
import { build } from 'vite';

/** Builds each of `entries` from the source into `folder/NAME.cjs`, for child processes that have to start quickly. */
export async function bundle(entries, folder) {
  const paths = { 'better-sqlite3': createRequire(import.meta.url).resolve('better-sqlite3') };
  // CommonJS, since an `import` of one of Node's own modules loads all of its lazy parts.
  const output = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs', paths };
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true, external: Object.keys(paths) },
    build: { ssr: true, target: 'node24', outDir: folder, rolldownOptions: { input: entries, output } },
  });
}
