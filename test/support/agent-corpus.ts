import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AGENT_CORPUS } from './paths.ts';

/** Recordings of other agents, each with the sessions that it is expected to hold. */
export const agentCases = (existsSync(AGENT_CORPUS) ? readdirSync(AGENT_CORPUS, { recursive: true }) : [])
  .filter((path) => /^[^/]+\/[^/]+\/expected\.json$/.test(path))
  .sort()
  .map((path) => {
    const name = path.replace('/expected.json', '');
    const { others, ...main } = JSON.parse(readFileSync(join(AGENT_CORPUS, path), 'utf8'));
    const folder = join(AGENT_CORPUS, name, existsSync(join(AGENT_CORPUS, name, 'home')) ? 'home' : 'export');
    return { name, folder, file: join(AGENT_CORPUS, name, main.file), sessions: [main, ...others] };
  });

/** A stored session as it is shown, in the terms of those expectations. */
export async function readingOf(app, id) {
  const session = await app.call('session.show', { sessionId: id });
  const { header, events } = app.core.logs.inspect(id);
  const revisions = app.core.logs.revisions(id);
  const shown = events.filter((event) => revisions.shown(event));
  const said = (speaker, among = shown) =>
    among
      .filter(({ type, data }) => type === 'user/message' && (data.source.plugin ?? data.source.kind) === speaker)
      .map(({ data }) =>
        data.content
          .map((block) => block.text ?? '')
          .join('')
          .trim(),
      );
  const blocks = shown.flatMap(({ type, data }) => (type === 'assistant/message' ? data.message.content : []));
  return {
    source: session.source.kind,
    id: session.source.id,
    title: session.title,
    cwd: session.cwd,
    parent: session.parentId,
    relation: session.parentId && (session.delegated ? 'subagent' : 'fork'),
    humanPrompts: said('user'),
    commands: said('command'),
    delegatedPrompts: said('parent-agent'),
    inheritedPrompts: said('user', events.slice(0, header.seedLength ?? 0)).length,
    assistantTexts: blocks.filter(({ type }) => type === 'text').map(({ text }) => text.trim()),
    toolCalls: blocks.filter(({ type }) => type === 'tool-call').length,
  };
}

export function expectedReading({ file: _file, note: _note, ...expected }) {
  return { delegatedPrompts: [], inheritedPrompts: 0, ...expected };
}
