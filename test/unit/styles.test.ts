import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/paths.ts';

const IN_PIXELS = /^\s*(?:padding|margin|gap|font|[a-z-]*radius)[a-z-]*:[^;]*\dpx[^;]*/gm;

test('every space, text size and corner in the window comes from a token', () => {
  const sheets = globSync('renderer/**/*.css', { cwd: ROOT }).filter((path) => !path.endsWith('tokens.css'));
  expect(sheets.length).toBeGreaterThan(20);
  expect(sheets.flatMap((path) => readFileSync(join(ROOT, path), 'utf8').match(IN_PIXELS) ?? [])).toEqual([]);
});
