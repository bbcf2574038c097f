import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { branchesOf, fitsFilter, type SessionFilter } from '../../../shared/session/filter.ts';
import { projectLabels } from '../../../shared/session/projects.ts';
import { SOURCE_KINDS, SOURCE_NAMES } from '../../../shared/sources.ts';
import { projectLabel } from '../../stores/projects.ts';
import { useSessions } from '../../stores/sessions.ts';
import type { ChoiceProps } from '../../ui/Field.tsx';
import { DaysField } from './DaysField.tsx';
import type { ReadDays } from './use-days.ts';

export function Choice({ label, value, options, onChange }: ChoiceProps<string>): ReactNode {
  return (
    <select
      className="one-line"
      aria-label={label}
      data-set={value !== '' || undefined}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </select>
  );
}

/** Narrows All sessions and a search. It offers only what would tell some sessions from others. */
export function FilterBar({ days, children }: { days: ReadDays; children: ReactNode }): ReactNode {
  const { byId, filter, typedDays } = useSessions();
  const { source = '', project = '', branch = '' } = filter;
  const [sources, projects, branches] = useMemo(() => {
    const kinds = new Set<string>([source]);
    for (const session of byId.values()) kinds.add(session.source?.kind ?? 'own');
    const ofSource = [...byId.values().filter((session) => fitsFilter(session, { source: source || undefined }))];
    const paths = new Set([...projectLabels(ofSource).keys(), project].filter(Boolean));
    const names = new Set([branch]);
    for (const session of ofSource)
      if (session.branch && fitsFilter(session, { project })) for (const name of branchesOf(session)) names.add(name);
    return [
      (['own', ...SOURCE_KINDS] as const).filter((kind) => kinds.has(kind)),
      [...paths].map((path) => [path, projectLabel(path)] as const),
      [...names].filter(Boolean).sort(),
    ];
  }, [byId, source, project, branch]);
  const narrow = (change: SessionFilter): void =>
    useSessions.setState({ filter: { ...filter, ...change }, chosenIds: new Set() });
  return (
    <div className="row page-column filter-bar">
      {children}
      {(sources.length > 1 || source) && (
        <Choice
          label={t('filters.source')}
          value={source}
          options={[
            ['', t('filters.anySource')],
            ...sources.map((kind) => [kind, kind === 'own' ? 'Dogear' : SOURCE_NAMES[kind]] as const),
          ]}
          onChange={(kind) => narrow({ source: sources.find((known) => known === kind) })}
        />
      )}
      {projects.length > 0 && (
        <Choice
          label={t('filters.project')}
          value={project}
          options={[['', t('filters.anyProject')], ...projects]}
          onChange={(path) => narrow({ project: path || undefined, branch: undefined })}
        />
      )}
      {branches.length > 0 && (
        <Choice
          label={t('filters.branch')}
          value={branch}
          options={[['', t('filters.anyBranch')], ...branches.map((name) => [name, name] as const)]}
          onChange={(name) => narrow({ branch: name || undefined })}
        />
      )}
      <DaysField
        typed={typedDays}
        read={days}
        onChange={(typed) => useSessions.setState({ typedDays: typed, chosenIds: new Set() })}
      />
    </div>
  );
}
