import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTasks } from '../../../electron/core/reminder-files/read-tasks.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { mutateBytes, mutateJson, toJson } from '../mutations.ts';

const GOOGLE = {
  kind: 'tasks#taskLists',
  items: [
    {
      title: 'A',
      items: [
        { id: '1', title: 'B', notes: 'C', due: '2027-03-01T00:00:00.000Z', status: 'needsAction' },
        { id: '2', parent: '1', title: 'D' },
      ],
    },
  ],
};
const SOUND = {
  'a.csv':
    'TYPE,CONTENT,PRIORITY,INDENT,DATE,DATE_LANG,TIMEZONE,DEADLINE\ntask,"A, b",1,1,14 Sep at 9,en,Asia/Tokyo,2027-10-01\nnote,C\ntask,D,4,2,every! 2 weeks,en\n',
  'b.csv':
    'List Name,Title,Status,Due Date,Repeat,Reminder,Timezone,Is All Day,taskId,parentId\nA,B,0,2027-03-09T23:00:00+0000,FREQ=WEEKLY;BYDAY=MO,-PT30M,Europe/Oslo,true,1,2\nA,C,0,,,,,,2,1\n',
  'c.md': '# A\n\n- [ ] B tomorrow at 7pm\n  - [x] C\n  D\n1. E every monday, deadline 3 May\n',
  'd.json': JSON.stringify(GOOGLE),
};
const setting = {
  now: Date.parse('2027-02-10T11:00:00Z'),
  zone: 'Europe/Berlin',
  usualTime: 9 * 3600,
  locale: 'en-GB',
};

export const taskFiles = (folder) => ({
  generate(random) {
    const name = random.pick(Object.keys(SOUND));
    const changed =
      name.endsWith('json') && random.oneIn(2) ? toJson(mutateJson(random, GOOGLE)) : mutateBytes(random, SOUND[name]);
    return { name, bytes: Buffer.from(changed).toString('latin1') };
  },
  async run({ name, bytes }) {
    writeFileSync(join(folder, name), bytes, 'latin1');
    for await (const { drafts } of readTasks({ path: join(folder, name), setting }))
      for (const { content, list } of drafts) {
        assert.ok(
          content.title && typeof list.name === 'string' && content.action === 'notify' && content.rule.kind !== 'wait',
        );
        assert.ok(!Number.isNaN(occurrencesOf(content.rule, content.zone ?? setting.zone).after(setting.now)));
      }
  },
});
