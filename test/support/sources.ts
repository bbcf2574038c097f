import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { header, jsonl, numbered } from './logs.ts';
import { tempDir } from './temp.ts';

export function folderWith(files) {
  const folder = tempDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
export const logOf = (drafts, id = 's1') => jsonl(header(id), numbered(drafts));
export const importing = (app, files, more = {}) => app.call('import.run', { paths: [folderWith(files)], ...more });
