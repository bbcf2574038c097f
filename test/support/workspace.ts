import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { event, header, jsonl, reply, said, text, turnEnd, turnStart } from './logs.ts';

const TOPICS = [
  ['Flat lease', 'When do I have to give notice on the flat?', 'Three months before the end, **in writing**.'],
  ['Quarterly report', 'Summarise the revenue table.', 'Revenue rose 12%; churn fell for the third quarter running.'],
  ['合同审阅', '周五之前把合同发给律师', '好的。第 7 条的违约金条款还需要确认。'],
  ['Flaky login test', 'Why does the login test fail on CI only?', 'It reads the clock twice. Pass `now` in instead.'],
  ['Trip to Lisbon', 'Find a café near the Gulbenkian.', 'There is one in the museum’s own garden.'],
  ['Vet questions', 'What should I ask about the new food?', 'Ask how slowly to change over, and what to watch for.'],
  ['Database migration', 'Can this index be added without a lock?', 'Yes, with `CREATE INDEX CONCURRENTLY`.'],
];
/** Made-up folders for the logs' headers. They are shown and grouped by, and never opened. */
const PROJECTS = ['/projects/billing', '/projects/website', '/projects/notes'];

/** Writes a log whose last event is at `time`. */
export function writeLog(folder, id, [title, question, answer], time, extra = {}) {
  const drafts = [
    event('session/title', { title, messageSeqs: [], source: { kind: 'user' } }),
    turnStart(1),
    event('step/start', { turn: 1, step: 1 }),
    said('u1', question),
    reply('a1', text(answer)),
    event('step/end', { turn: 1, step: 1 }),
    turnEnd(1),
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, `${id}.jsonl`),
    jsonl(
      header(id, { createdAt: time, ...extra }),
      drafts.map((draft, seq) => ({ seq, time, ...draft })),
    ),
  );
}

/** Sessions s0, s1 and so on, each `apart` milliseconds older than the one before. */
export function writeLogs(folder, count, apart) {
  for (let index = 0; index < count; index++) {
    const [title, ...words] = TOPICS[index % TOPICS.length];
    const name = index < TOPICS.length ? title : `${title} ${index}`;
    writeLog(folder, `s${index}`, [name, ...words], Date.now() - (index + 1) * apart, {
      cwd: PROJECTS[index % PROJECTS.length],
    });
  }
  return folder;
}
