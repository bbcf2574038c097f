import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const EXAMPLE_LOG = join(ROOT, 'examples/old-session.jsonl');
export const EXAMPLE_ID = 'example-flat-lease';
export const EXAMPLE_TITLE = 'Flat lease';

/** Real dsh logs with their expected readings. They are not part of this repository. */
export const CORPUS = join(process.env.DOGEAR_CORPUS ?? resolve(ROOT, '../shared/corpus'), 'format-0');
export const CALENDAR_CORPUS = join(CORPUS, '../calendars');
export const AGENT_CORPUS = join(CORPUS, '../agents');
export const BRANCH_CORPUS = join(CORPUS, '../branches');
export const STATE_CORPUS = join(CORPUS, '../agent-states');
export const hasCorpus = existsSync(CORPUS);
export const NO_CORPUS = `Skipping the tests on real dsh logs: there is no corpus at ${CORPUS} (see DOGEAR_CORPUS).`;

export const ACP_AGENT = [process.execPath, join(ROOT, 'test/support/acp-agent.ts')];
export const MCP_SERVER = join(ROOT, 'test/support/mcp-server.ts');
export const MCP_COMMAND = `"${process.execPath}" "${MCP_SERVER}"`;
