import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { build, type Plugin } from 'vite';

/** The oldest runtime that the app is tested on. */
const NODE = 'node24';
const CHROME = 'chrome146';
/** The licences of the libraries in a bundle, which ship with it. */
const license = { fileName: 'licences.md' };

/** What the command loads first. It stands alone, as CommonJS, since the loader of modules takes longer than all the rest of it. */
const askOwner: Plugin = {
  name: 'ask-owner',
  async closeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        ssr: 'electron/cli/ask-owner.ts',
        target: 'node18',
        outDir: 'out/main',
        emptyOutDir: false,
        rolldownOptions: {
          treeshake: { moduleSideEffects: false },
          output: { format: 'cjs', entryFileNames: 'ask-owner.cjs' },
        },
      },
    });
  },
};

export default defineConfig({
  main: {
    plugins: [askOwner],
    build: {
      target: NODE,
      license,
      rolldownOptions: {
        input: {
          main: 'electron/main.ts',
          'core-worker': 'electron/core-worker.ts',
          cli: 'electron/cli/main.ts',
          'task-thread': 'electron/core/task-thread.ts',
        },
        // One folder, so that any module can name a thread's script by its own place. CommonJS, since each start of a
        // command or a thread would spend a third of its time in the loader of modules.
        output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
      },
    },
  },
  preload: {
    build: {
      target: NODE,
      // A sandboxed preload must be CommonJS.
      rolldownOptions: {
        input: { preload: 'electron/preload.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      target: CHROME,
      license,
      minify: true,
      // One sheet, so that the order of its rules does not depend on what has been loaded.
      cssCodeSplit: false,
      chunkSizeWarningLimit: 1500,
      assetsInlineLimit: 0,
      rolldownOptions: { input: { index: resolve('renderer/index.html'), capture: resolve('renderer/capture.html') } },
    },
  },
});
