const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });
const CORE = '^electron/core/';
/** Only these files of a folder may be imported from outside it. */
const door = (folder, files) =>
  rule(
    `door-of-${folder}`,
    'The rest of that folder is its own.',
    { pathNot: `${CORE}${folder}/` },
    { path: `${CORE}${folder}/`, pathNot: `${CORE}${folder}/(${files})\\.ts$` },
  );
const ELECTRON = '(^|node_modules/)electron(/index\\.js|/electron\\.d\\.ts)?$';

module.exports = {
  forbidden: [
    rule('no-cycles', 'Modules form layers.', {}, { circular: true }),
    { ...rule('no-folder-cycles', 'So do folders.', {}, { circular: true }), scope: 'folder' },
    rule('resolvable', 'An import that cannot be followed cannot be checked.', {}, { couldNotResolve: true }),
    rule('shared-stands-alone', 'It runs on both sides.', { path: '^shared/' }, { path: '^(electron|renderer)/' }),
    rule('no-node-in-pages', 'The window has no Node.', { path: '^(shared|renderer)/' }, { dependencyTypes: ['core'] }),
    rule('renderer-uses-the-api', 'It reaches the core over IPC.', { path: '^renderer/' }, { path: '^electron/' }),
    rule('main-has-no-ui', 'What both sides need goes in shared.', { path: '^electron/' }, { path: '^renderer/' }),
    rule(
      'only-the-shell-uses-electron',
      'The core and the command line run on plain Node.',
      { path: '^(shared|renderer|electron)/', pathNot: '^electron/(shell/|main\\.ts|preload\\.ts)' },
      { path: ELECTRON },
    ),
    rule(
      'only-the-core-uses-sqlite',
      'There is one writer.',
      { path: '^(shared|renderer|electron)/', pathNot: '^electron/core/' },
      { path: 'node_modules/better-sqlite3' },
    ),
    rule('core-has-no-host', 'Hosts depend on it.', { path: '^electron/core/' }, { path: '^electron/(?!core/)' }),
    rule(
      'workspace-knows-no-provider',
      'It asks providers through events.',
      { path: '^electron/core/workspace/' },
      { path: '^(electron/core|shared)/(schedule|agent)/' },
    ),
    door('schedule', 'index|tasks'),
    rule(
      'deciding-is-pure',
      'It touches neither the store nor a clock.',
      { path: `${CORE}schedule/model/` },
      { path: '^electron/|node_modules/', pathNot: `${CORE}(schedule/model/|base/secrets\\.ts)` },
    ),
    door('outbox', 'index|channel|sender|phone/index'),
    door('reminder-files', 'index|tasks'),
    door('sync', 'index|tasks'),
    rule(
      'calendars-are-a-kind-of-file',
      'Only what reads files of reminders, and what syncs them, looks into that folder.',
      { pathNot: `${CORE}(calendars|reminder-files|sync)/` },
      { path: `${CORE}calendars/`, pathNot: `${CORE}calendars/(index|tasks)\\.ts$` },
    ),
    rule(
      'a-source-is-behind-its-door',
      'The registry names it, and all else goes through `source.ts`.',
      { pathNot: `${CORE}sources/(registry\\.ts|[^/]+/)` },
      { path: `${CORE}sources/[^/]+/`, pathNot: 'dsh/inspect-log\\.ts$' },
    ),
    rule(
      'a-source-knows-only-its-door',
      'And no other source.',
      { path: `${CORE}sources/([^/]+)/` },
      { path: `${CORE}sources/`, pathNot: `${CORE}sources/(source\\.ts|$1/)` },
    ),
    rule(
      'transcripts-know-no-source',
      'They are what all the readers of other formats share.',
      { path: `${CORE}transcripts/` },
      { path: `${CORE}(?!transcripts/|persistence/|base/)` },
    ),
    rule(
      'a-runner-is-behind-its-door',
      'Only `core.ts` and the list of tasks name it, and all else goes through `runner.ts`.',
      { pathNot: `${CORE}(core\\.ts|task-thread\\.ts|agent/runners/)` },
      { path: `${CORE}agent/runners/` },
    ),
    rule(
      'base-and-store-know-no-feature',
      'Features depend on them.',
      { path: `${CORE}(base|store)/` },
      { path: `${CORE}(?!base/|store/)` },
    ),
    rule(
      'persistence-is-the-base',
      'It knows logs and nothing else.',
      { path: '^electron/core/persistence/' },
      { path: '^electron/core/(?!persistence/|base/)' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default', 'types'] },
  },
};
