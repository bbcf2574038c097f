// Random logs with branches. Each prompt, reply and result has a word of its own.
import { claudeSession, uuid } from './agent-files.ts';

const TURNS = 8;

function logOf(name, fill) {
  const [words, records] = [[], []];
  let time = Date.parse('2027-01-31T10:00:00Z');
  const now = () => ++time;
  const word = () => words[words.push(`word${words.length}x`) - 1];
  fill({ word, now, at: () => new Date(now()).toISOString(), add: (...some) => records.push(...some) });
  return { name, words, lines: records.map((record) => JSON.stringify(record)) };
}

export const MADE_UP = {
  'Claude Code': (random) =>
    logOf(`.claude/projects/-code-shop/${uuid(1)}.jsonl`, ({ word, now, add }) => {
      const session = claudeSession('', { now });
      const leaves = [];
      for (let turn = 0; turn < TURNS; turn++) {
        const parts = leaves.length > 0 && random.oneIn(3);
        const prompt = session.prompt(word(), parts ? { parentUuid: random.pick(leaves) } : {});
        add(prompt);
        if (parts && random.oneIn(2)) add({ type: 'last-prompt', explicit: true, leafUuid: prompt.parentUuid, turn });
        for (let call = random.below(3); call > 0; call--)
          add(session.calls(`c${turn}-${call}`, 'Bash', { command: 'ls' }), session.result(`c${turn}-${call}`, word()));
        const reply = session.says(word());
        add(reply, { type: 'mode', mode: 'normal' }, ...(random.oneIn(4) ? [session.titled(`Title ${turn}`)] : []));
        leaves.push(reply.uuid);
      }
    }),

  Codex: (random) =>
    logOf(`.codex/sessions/2027/01/31/rollout-2027-01-31T10-00-00-${uuid(1)}.jsonl`, ({ word, at, add }) => {
      const line = (type, payload) => add({ timestamp: at(), type, payload });
      line('session_meta', { id: uuid(1), timestamp: at(), cwd: '/code/api' });
      for (let turn = 0; turn < TURNS; turn++) {
        if (turn > 0 && random.oneIn(4))
          line('event_msg', { type: 'thread_rolled_back', num_turns: 1 + random.below(2) });
        line('event_msg', { type: 'task_started' });
        line('event_msg', { type: 'user_message', message: word() });
        line('response_item', { type: 'function_call', name: 'shell', arguments: '{}', call_id: `c${turn}` });
        line('response_item', { type: 'function_call_output', call_id: `c${turn}`, output: word() });
        line('response_item', { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: word() }] });
        line('event_msg', { type: 'task_complete' });
      }
    }),

  'Gemini CLI': (random) =>
    logOf('.gemini/tmp/shop/chats/session-2027-01-31T10-00-00000000.jsonl', ({ word, at, add }) => {
      add({ sessionId: uuid(1), projectHash: 'ab', startTime: at(), kind: 'main' });
      const prompts = [];
      for (let turn = 0; turn < TURNS; turn++) {
        if (turn > 0 && random.oneIn(4)) add({ $rewindTo: prompts.splice(random.below(prompts.length))[0] });
        prompts.push(`u${turn}`);
        add({ id: `u${turn}`, timestamp: at(), type: 'user', content: [{ text: word() }] });
        const reply = { id: `g${turn}`, timestamp: at(), type: 'gemini', content: word() };
        add(reply, { $set: { lastUpdated: at() } });
        if (random.oneIn(2))
          add({ ...reply, toolCalls: [{ id: `c${turn}`, name: 'ls', args: {}, result: [{ text: word() }] }] });
      }
    }),

  pi: (random) =>
    logOf(`.pi/agent/sessions/--code--/2027-01-31T10-00-00Z_${uuid(1)}.jsonl`, ({ word, at, add }) => {
      add({ type: 'session', version: 3, id: uuid(1), timestamp: at(), cwd: '/code' });
      for (let turn = 0; turn < TURNS; turn++) {
        const parentId = turn === 0 ? null : `a${random.oneIn(3) ? random.below(turn) : turn - 1}`;
        const entry = (id, parent, message) => ({ type: 'message', id, parentId: parent, timestamp: at(), message });
        add(entry(`u${turn}`, parentId, { role: 'user', content: word() }));
        add(
          entry(`a${turn}`, `u${turn}`, {
            role: 'assistant',
            content: [{ type: 'text', text: word() }],
            stopReason: 'stop',
          }),
        );
      }
    }),
};
