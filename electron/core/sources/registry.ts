import type { SourceKind } from '../../../shared/sources.ts';
import { chatgpt } from './chatgpt/index.ts';
import { claudeAi } from './claude-ai/index.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { dsh } from './dsh/index.ts';
import { geminiCli } from './gemini-cli/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import type { SessionSource } from './source.ts';

/** A file belongs to the first that recognises it, so those with a header of their own come first. */
export const SOURCES: SessionSource[] = [dsh, pi, codex, geminiCli, opencode, claudeCode, claudeAi, chatgpt];

export function sourceOf(kind: SourceKind): SessionSource {
  return SOURCES.find((source) => source.kind === kind) as SessionSource;
}
