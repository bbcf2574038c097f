// How each real agent is pointed at a mock model, in a home folder of its own.
import { join } from 'node:path';
import { writeFile } from '../support/agent-files.ts';

export const SET_UPS = {
  codex: {
    npmPackage: '@agentclientprotocol/codex-acp@2.13.0',
    folder: '.codex',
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
      writeFile(join(home, '.codex/config.toml'), lines.join('\n'));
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
    npmPackage: 'opencode-ai@1.19.5',
    folder: '.local/share/opencode',
    configure(home, url) {
      const mock = {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
        models: { 'mock-model': {} },
      };
      writeFile(
        join(home, '.config/opencode/opencode.json'),
        JSON.stringify({ model: 'mock/mock-model', provider: { mock } }),
      );
      return { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' };
    },
    begin: (text) => ['opencode', 'run', text],
    resume: (id, text) => ['opencode', 'run', '--session', id, text],
    shellCall: (command) => ({ name: 'bash', arguments: JSON.stringify({ command, description: 'Writes a file' }) }),
  },
  'gemini-cli': {
    npmPackage: '@google/gemini-cli@0.72.0',
    folder: '.gemini',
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
