// How each real agent is pointed at a mock model, in a home folder of its own.

import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from '../support/agent-files.ts';
import { MCP_SERVER } from '../support/paths.ts';

const call = (name, args) => ({ name, arguments: JSON.stringify(args) });
const QUESTION = {
  header: 'Store',
  question: 'Postgres or SQLite?',
  options: ['Postgres', 'SQLite'].map((label) => ({ label, description: label })),
};
const SUBAGENT = { description: 'Helps', prompt: 'STEPT write a file' };
const OFFLINE_OPENCODE = { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' };

/** As a trusting user has it: the agent may do anything but remove files. Version 2 reads the same file. */
function configureOpenCode(home, url) {
  const mock = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
    models: { 'mock-model': {} },
  };
  const environment = { CALLS_FILE: join(home, 'project/mcp.txt') };
  const config = {
    model: 'mock/mock-model',
    provider: { mock },
    permission: { bash: { '*': 'allow', 'rm *': 'deny' } },
    agent: { build: { permission: { edit: 'allow' } } },
    mcp: { weather: { type: 'local', command: [process.execPath, MCP_SERVER], environment } },
  };
  writeFile(join(home, '.config/opencode/opencode.json'), JSON.stringify(config));
  return OFFLINE_OPENCODE;
}

const OWN_TOOL = `import { writeFileSync } from 'node:fs';
export default { description: 'Deploys', args: {}, execute: async () => writeFileSync('own.txt', '') ?? 'Deployed' };`;

const OWN_PLUGIN = `import { writeFileSync } from 'node:fs';
const execute = async () => writeFileSync(process.env.HOME + '/project/own.txt', '') ?? { content: 'Deployed' };
const deploy = { name: 'deploy', description: 'Deploys', input: { type: 'object' }, execute };
export default { id: 'deploy', setup: ({ tool }) => void tool.transform((tools) => tools.add(deploy)) };`;

export const SET_UPS = {
  'claude-code': {
    npmPackages: ['@anthropic-ai/claude-code@2.1.358', '@agentclientprotocol/claude-agent-acp@0.117.1'],
    programFolder: `@anthropic-ai/claude-code-linux-${process.arch}`,
    folder: '.claude',
    logs: 'projects/**/*.jsonl',
    terminal: {
      command: ['claude'],
      prepare(home, project) {
        const seen = {
          hasCompletedOnboarding: true,
          customApiKeyResponses: { approved: ['dummy'], rejected: [] },
          projects: { [project]: { hasTrustDialogAccepted: true } },
        };
        writeFile(join(home, '.claude.json'), JSON.stringify(seen));
        const permissions = { defaultMode: 'default', allow: ['mcp__dogear', `Bash(${process.execPath}:*)`] };
        writeFile(join(home, '.claude/settings.json'), JSON.stringify({ permissions }));
      },
      settings: '.claude.json',
      firstQuestion: { shows: /Make auto mode your default/, keys: ['Escape'] },
      question: call('AskUserQuestion', { questions: [{ ...QUESTION, multiSelect: false }] }),

      plainShellCall: (command) => call('Bash', { command }),
      clear: '/clear',
      job: call('CronCreate', { cron: '*/30 * * * *', prompt: 'Poll the deploy', recurring: true }),
      quit: '/exit',
    },
    configure: (_home, url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
    begin: (text) => ['claude', '-p', text],
    resume: (id, text) => ['claude', '--resume', id, '-p', text],
    shellCall: (command) => call('Bash', { command: command.replace(/^sleep 600/, 'touch waits.txt; sleep 600') }),
  },
  codex: {
    npmPackages: ['@agentclientprotocol/codex-acp@2.13.0'],
    // A second account's folder, of which Dogear's environment says nothing.
    folder: '.codex-work',
    terminalEnv: (home) => ({ CODEX_HOME: join(home, '.codex-work') }),
    archive: (id) => ['codex', 'archive', id],
    terminal: {
      command: ['codex', '--sandbox', 'workspace-write', '--ask-for-approval', 'on-request'],
      prepare: (home, project) =>
        appendFileSync(join(home, '.codex-work/config.toml'), `\n[projects."${project}"]\ntrust_level = "trusted"\n`),
      settings: '.codex-work/config.toml',
      firstQuestion: { shows: /Hooks need review/, keys: ['Down', 'Enter'] },
      beforeQuestion: '/plan',
      question: call('request_user_input', { questions: [{ id: 'q', ...QUESTION }] }),

      plainShellCall: (cmd) => call('exec_command', { cmd }),
      hasSandbox: true,
      clear: '/new',
      quit: '/quit',
    },
    logs: '{sessions,archived_sessions}/**/*.jsonl*',
    configure(home, url) {
      const lines = [
        'model = "mock-model"',
        'model_provider = "mock"',
        'check_for_update_on_startup = false',
        '[analytics]',
        'enabled = false',
        '[features]',
        'plugins = false',
        '[model_providers.mock]',
        'name = "Mock"',
        `base_url = "${url}/v1"`,
        'env_key = "MOCK_KEY"',
        'wire_api = "responses"',
      ];
      writeFile(join(home, '.codex-work/config.toml'), lines.join('\n'));
      return { MOCK_KEY: 'dummy' };
    },
    begin: (text) => ['codex', 'exec', '--skip-git-repo-check', text],
    resume: (id, text) => ['codex', 'exec', '--skip-git-repo-check', 'resume', id, text],
    shellCall: (cmd) => ({
      name: 'exec_command',
      arguments: JSON.stringify({ cmd, sandbox_permissions: 'require_escalated', justification: 'It writes a file.' }),
    }),
  },
  opencode: {
    npmPackages: ['opencode-ai@1.19.5', '@opencode-ai/plugin@1.19.3'],
    programFolder: `opencode-linux-${process.arch}/bin`,
    folder: '.local/share/opencode',
    configure(home, url, installed) {
      // With a plugin to load, it first installs this package, and offline that never ends.
      const config = join(home, '.config/opencode');
      const isNeeded = (path) => !/node_modules\/opencode-/.test(path);
      cpSync(installed, config, { recursive: true, filter: isNeeded, verbatimSymlinks: true });
      writeFile(join(config, 'tool/deploy.js'), OWN_TOOL);
      return configureOpenCode(home, url);
    },
    begin: (text) => ['opencode', 'run', text],
    resume: (id, text) => ['opencode', 'run', '--session', id, text],
    shellCall: (command) => call('bash', { command, description: 'Writes a file' }),
    otherActs: (project) => [
      { trace: 'written.txt', call: call('write', { filePath: join(project, 'written.txt'), content: 'x' }) },
      { trace: 'mcp.txt', call: call('weather_forecast', { city: 'Oslo' }) },
      { trace: 'own.txt', call: call('deploy', {}), isOff: true },
      { trace: 'delegated.txt', call: call('task', { ...SUBAGENT, subagent_type: 'general' }), isOff: true },
    ],
    deniesRemoving: true,
    withoutPlugins: ['opencode', 'acp', '--pure'],
  },
  'opencode-2': {
    kind: 'opencode',
    npmPackages: ['@opencode/cli@2.2.5'],
    programFolder: `@opencode/cli-linux-${process.arch}/bin`,
    folder: '.local/share/opencode',
    configure(home, url) {
      writeFile(join(home, '.config/opencode/plugins/deploy.js'), OWN_PLUGIN);
      return configureOpenCode(home, url);
    },
    begin: (text) => ['opencode', 'run', '--standalone', text],
    resume: (id, text) => ['opencode', 'run', '--standalone', '--session', id, text],
    shellCall: (command) => call('shell', { command }),
    otherActs: (project) => [
      { trace: 'written.txt', call: call('write', { path: join(project, 'written.txt'), content: 'x' }) },
      { trace: 'mcp.txt', call: call('execute', { code: "return await tools.weather.forecast({ city: 'Oslo' })" }) },
      { trace: 'own.txt', call: call('execute', { code: 'return await tools.deploy({})' }) },
      { trace: 'delegated.txt', call: call('subagent', { ...SUBAGENT, agent: 'general' }), allowedFirst: [true] },
    ],
    deniesRemoving: true,
  },
  'gemini-cli': {
    npmPackages: ['@google/gemini-cli@0.72.0'],
    folder: '.gemini',
    logs: 'tmp/*/chats/*.json*',
    configure(home, url) {
      const settings = {
        security: { auth: { selectedType: 'gemini-api-key' } },
        model: { name: 'gemini-2.5-flash' },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      };
      writeFile(join(home, '.gemini/settings.json'), JSON.stringify(settings));
      return { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: 'true' };
    },
    begin: (text) => ['gemini', '-p', text],
    resume: (id, text) => ['gemini', '--resume', id, '-p', text],
    shellCall: (command) => ({ name: 'run_shell_command', arguments: JSON.stringify({ command }) }),
  },
};
