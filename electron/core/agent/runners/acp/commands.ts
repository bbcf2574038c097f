import {
  AGENT_KINDS,
  AGENT_PRESETS,
  type AgentCommand,
  type AgentKind,
  type ListedAgent,
} from '../../../../../shared/agent/outside-agents.ts';
import type { ArgsOf } from '../../../../../shared/api/calls.ts';
import { invalidArgument } from '../../../../../shared/api/refusal.ts';
import { jsonEqual } from '../../../../../shared/json.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { SOURCE_NAMES } from '../../../../../shared/sources.ts';
import type { NoticeBoard } from '../../../base/notice-board.ts';
import type { ChangeQueue } from '../../../base/queue.ts';
import type { SettingsStore } from '../../../base/settings.ts';
import { AgentError } from './agent-error.ts';

export interface CommandDependencies {
  queue: ChangeQueue;
  notices: NoticeBoard;
  settings: SettingsStore;
}

/** The command that the user has set for each source. */
export class AgentCommands {
  readonly #deps: CommandDependencies;
  readonly #removed = new Map<AgentKind, AgentCommand>();

  constructor(dependencies: CommandDependencies) {
    this.#deps = dependencies;
  }

  list(): ListedAgent[] {
    return AGENT_KINDS.flatMap((kind) => {
      const stored = this.find(kind);
      const preset = AGENT_PRESETS[kind];
      return stored
        ? { ...stored, preset: jsonEqual(stored.command, preset?.command), env: { ...preset?.careful } }
        : [];
    });
  }

  find(kind: AgentKind): AgentCommand | undefined {
    return this.#stored().find((agent) => agent.kind === kind);
  }

  /** The one to start. */
  require(kind: AgentKind): AgentCommand {
    const agent = this.find(kind);
    const name = SOURCE_NAMES[kind];
    if (!agent) throw new AgentError('AGENT_MISSING', worded('agents.notSetUp', { name }));
    if (agent.unconfirmed) throw new AgentError('AGENT_MISSING', worded('agents.unconfirmed', { name }));
    return agent;
  }

  async set({ kind, command = AGENT_PRESETS[kind]?.command }: ArgsOf<'agents.set'>): Promise<ListedAgent> {
    const program = command?.[0]?.trim();
    const name = SOURCE_NAMES[kind];
    if (!command || !program) throw invalidArgument(worded('agents.giveCommand', { name }));
    // It starts in each session's folder, where such a path would name another program.
    if (/[\\/]/.test(program) && !/^([A-Za-z]:)?[\\/]/.test(program))
      throw invalidArgument(worded('agents.wholePath', { program }));
    await this.#change(kind, { kind, command });
    return this.list().find((agent) => agent.kind === kind) as ListedAgent;
  }

  remove(kind: AgentKind): Promise<null> {
    const agent = this.find(kind);
    if (agent) this.#removed.set(kind, agent);
    return this.#change(kind, undefined);
  }

  undoRemove(kind: AgentKind): Promise<null> {
    const agent = this.#removed.get(kind);
    if (!agent) throw invalidArgument(worded('models.undoExpired'));
    return this.#change(kind, agent);
  }

  #stored(): AgentCommand[] {
    return this.#deps.settings.get('agents') ?? [];
  }

  #change(kind: AgentKind, agent: AgentCommand | undefined): Promise<null> {
    const { queue, settings, notices } = this.#deps;
    return queue.change((transaction) => {
      settings.set('agents', [...this.#stored().filter((other) => other.kind !== kind), ...(agent ? [agent] : [])]);
      transaction.afterCommit(() => notices.publish({ type: 'agents.changed', agents: this.list() }));
      return null;
    });
  }
}
