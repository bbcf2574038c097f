import { appendFileSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentCases, expectedReading, readingOf } from '../support/agent-corpus.ts';
import { hasCorpus, NO_CORPUS } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

if (!hasCorpus) console.warn(NO_CORPUS);

const byId = (left, right) => left.id.localeCompare(right.id);
const readings = async (app) =>
  (await Promise.all((await app.call('session.list')).map(({ id }) => readingOf(app, id)))).sort(byId);

describe.skipIf(!hasCorpus)('recordings of other agents', () => {
  test.each(agentCases)(
    '$name reads as expected, and a second time changes nothing',
    async ({ folder, file, sessions }) => {
      const app = testCore();
      const report = await app.call('import.run', { paths: [folder] });
      expect(report.failed).toEqual([]);
      expect(report.imported.flatMap(({ warnings }) => warnings)).toEqual([]);
      expect(await readings(app)).toEqual(sessions.map(expectedReading).sort(byId));
      for (const { createdAt, updatedAt } of await app.call('session.list')) {
        expect(createdAt > '2023').toBe(true);
        expect(updatedAt >= createdAt).toBe(true);
      }

      expect(await app.call('import.run', { paths: [folder] })).toMatchObject({
        imported: [],
        grown: [],
        unchanged: { length: sessions.length },
      });
      // A file that is named is told by its content, read whole, and compared with the copy.
      expect(await app.call('import.run', { paths: [file] })).toMatchObject({ imported: [], grown: [], failed: [] });

      // As a copy from before there were originals: its records account for all of it, so nothing is kept twice.
      const shown = () => Promise.all(report.imported.map(({ id }) => app.call('session.show', { sessionId: id })));
      const before = await shown();
      app.core.db.exec(`DELETE FROM originals; DELETE FROM original_blocks; DELETE FROM source_files;
        UPDATE imports SET reader_version = 0`);
      expect((await app.call('import.run', { paths: [folder] })).failed).toEqual([]);
      expect(await shown()).toEqual(before);

      const exported = join(tempDir(), 'exported.jsonl');
      await app.call('session.export', { sessionId: sessions[0].id, path: exported, format: 'log' });
      const other = testCore();
      await other.call('import.run', { paths: [exported] });
      expect(await other.texts(sessions[0].id)).toEqual(await app.texts(sessions[0].id));
    },
  );

  const logs = agentCases.filter(({ file }) => file.endsWith('.jsonl'));

  test.each(logs)(
    '$name reads the same when it arrives in pieces, cut anywhere',
    async ({ folder, file, sessions }) => {
      const home = tempDir();
      cpSync(folder, home, { recursive: true });
      const growing = join(home, relative(folder, file));
      const whole = readFileSync(file);
      // At the time of the recording, so that its open turns count as running.
      const app = testCore('2024-01-01T00:00:00Z');
      writeFileSync(growing, '');
      const pieces = 37;
      for (let piece = 1; piece <= pieces; piece++) {
        appendFileSync(growing, whole.subarray(statSync(growing).size, Math.ceil((whole.length * piece) / pieces)));
        expect((await app.call('import.run', { paths: [home] })).failed).toEqual([]);
      }
      // These two are fixed, or looked for, when a session first arrives.
      const { inheritedPrompts: _inherited, title: _title, ...expected } = expectedReading(sessions[0]);
      expect(await readingOf(app, sessions[0].id)).toMatchObject(expected);
      expect((await app.texts(sessions[0].id)).join()).not.toContain('The session was cut off');
    },
  );
});
