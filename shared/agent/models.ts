export interface Preset {
  name: string;
  url: string;
  /** Assumed until the server or the user says otherwise. */
  contextWindow: number;
  where: 'hosted' | 'local' | 'unknown';
}

export const PRESETS = {
  deepseek: { name: 'DeepSeek', url: 'https://api.deepseek.com', contextWindow: 1_000_000, where: 'hosted' },
  anthropic: { name: 'Anthropic', url: 'https://api.anthropic.com/v1', contextWindow: 200_000, where: 'hosted' },
  openai: { name: 'OpenAI', url: 'https://api.openai.com/v1', contextWindow: 128_000, where: 'hosted' },
  // Ollama starts with 4,096 tokens on most machines, and cuts a longer prompt without saying so.
  ollama: { name: 'Ollama', url: 'http://localhost:11434/v1', contextWindow: 4096, where: 'local' },
  lmstudio: { name: 'LM Studio', url: 'http://localhost:1234/v1', contextWindow: 8192, where: 'local' },
  llamacpp: { name: 'llama.cpp', url: 'http://localhost:9931/v1', contextWindow: 32_000, where: 'local' },
  compatible: { name: 'OpenAI-compatible', url: '', contextWindow: 128_000, where: 'unknown' },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
export const SMALLEST_CONTEXT = 2048;

export interface ListedModel {
  id: string;
  contextWindow?: number | undefined;
}

/** A model server. Its key is kept apart, and no call returns it. */
export interface Connection {
  id: string;
  preset: PresetName;
  url: string;
  /** Used by sessions that have picked none. */
  model: string;
  models: ListedModel[];
  /** Set by the user; otherwise the model's own, or the preset's. */
  contextWindow: number | null;
  hasKey: boolean;
  /** It had a key, and none is kept for its server, as after restoring an older backup. */
  keyMissing?: true;
}

export interface ModelChoice {
  connectionId: string;
  model: string;
}

/** The connection that DOGEAR_MODEL_URL and DOGEAR_MODEL describe. */
export const FROM_ENVIRONMENT = 'environment';

export function connectionName({ preset, url }: Pick<Connection, 'preset' | 'url'>): string {
  return preset === 'compatible' ? (URL.parse(url)?.host ?? url) : PRESETS[preset].name;
}

/** A key goes only to the server that it was entered for. */
export function isSameServer(left: string, right: string): boolean {
  return URL.parse(left)?.origin === URL.parse(right)?.origin;
}

/** An MCP server. Its environment or headers are kept with the keys. */
export interface ToolServer {
  id: string;
  name: string;
  /** A command line, or an http(s) address. */
  target: string;
  hasSecrets: boolean;
  alwaysAllowed: string[];
  /** Its command came with a restored backup, and is not started until the user has seen it. */
  unconfirmed?: true;
}

export function isHttp(target: string): boolean {
  return /^https?:\/\//i.test(target);
}
