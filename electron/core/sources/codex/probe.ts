import { join } from 'node:path';
import { parse } from 'smol-toml';
import { worded } from '../../../../shared/locales/wording.ts';
import { excerpt } from '../../../../shared/text.ts';
import { type AgentProbe, type FiledTask, LONGEST_DETAIL, MOST_TASKS, smallText } from '../../activity/evidence.ts';
import { asText } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';

/** An automation of the Codex app that wakes a thread. The app keeps its next time elsewhere. */
function automationIn(folder: string, id: string): FiledTask[] {
  try {
    const { status, prompt, name, target_thread_id: thread } = parse(smallText(join(folder, id, 'automation.toml')));
    if (asText(status).toLowerCase() !== 'active' || !asText(thread)) return [];
    const label = excerpt(asText(prompt) || asText(name), LONGEST_DETAIL);
    return [{ id, label, sourceId: asText(thread), howToStop: worded('activity.stopInApp', { name: 'Codex' }) }];
  } catch {
    return [];
  }
}

export const probe: AgentProbe = {
  rootOf: (path) => /^(.*)[\\/](sessions([\\/]\d+)*|archived_sessions)[\\/][^\\/]+$/.exec(path)?.[1],
  tasksInRoot(root) {
    const folder = join(root, 'automations');
    return namesIn(folder)
      .slice(0, MOST_TASKS)
      .flatMap((id) => automationIn(folder, id));
  },
};
