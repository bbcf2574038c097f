import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionFilter } from '../../../shared/session/filter.ts';
import { SOURCE_KINDS, SOURCE_NAMES } from '../../../shared/sources.ts';
import { useSessions } from '../../stores/sessions.ts';
import type { ChoiceProps } from '../../ui/Field.tsx';
import { projectsOf } from './projects.ts';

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
export function FilterBar({ children }: { children: ReactNode }): ReactNode {
  const { byId, filter } = useSessions();
  const { source = '', project = '' } = filter;
  const [sources, projects] = useMemo(() => {
    const kinds = new Set<string>([source]);
    for (const session of byId.values()) kinds.add(session.source?.kind ?? 'own');
    const found = projectsOf(byId.values().filter((session) => !source || (session.source?.kind ?? 'own') === source));
    if (project && !found.some(([path]) => path === project)) found.push([project, project]);
    return [(['own', ...SOURCE_KINDS] as const).filter((kind) => kinds.has(kind)), found];
  }, [byId, source, project]);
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
          onChange={(path) => narrow({ project: path || undefined })}
        />
      )}
    </div>
  );
}
