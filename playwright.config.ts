import { defineConfig } from '@playwright/test';
import { hasDisplay } from './scripts/toolchain/system-packages.js';

// The app and the command are started hundreds of times, and would compile their code at each.
process.env.NODE_COMPILE_CACHE = `${import.meta.dirname}/node_modules/.cache/compiled`;

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  // Only one window of a display can have the keyboard. With no display, each worker starts its own.
  workers: hasDisplay() ? 1 : 3,
  // Node runs the source as it is, much sooner than Playwright would translate it.
  build: { external: ['electron', 'shared'].map((folder) => `${import.meta.dirname}/${folder}/**`) },
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
