import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { fold } from '../../../shared/search.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { allProjects, projectLabel } from '../../stores/projects.ts';
import { findSession } from '../../stores/sessions.ts';
import { announce } from '../../stores/undo.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';

const MOST_OFFERED = 12;

export function ProjectDialog({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const [projects] = useState(() => [...allProjects()]);
  const [first, another] = sessions;
  const present = projects.find(([project]) => sessions.every((session) => session.project === project))?.[1] ?? '';
  const [typed, setTyped] = useState(present);
  const what =
    first && !another ? t('archive.one', { title: titleOf(first) }) : t('archive.many', { count: sessions.length });
  const sought = fold(typed.trim());

  const offered = projects.filter(([, label]) => typed === present || fold(label).includes(sought));

  const move = async (): Promise<void> => {
    const project = projects.find(([, label]) => fold(label) === sought)?.[0] ?? typed.trim();
    if (sessions.every((session) => (session.project ?? '') === project)) return;
    const redo = (): Promise<unknown> =>
      call('session.setProject', { sessionIds: sessions.map(({ id }) => id), project });
    await redo();
    const undo = async (): Promise<void> => {
      for (const [before, some] of Map.groupBy(sessions, (session) => session.project ?? ''))
        await call('session.setProject', { sessionIds: some.map(({ id }) => id), project: before });
    };
    const isCurrent = (): boolean => sessions.every(({ id }) => findSession(id) !== undefined);
    const text = project
      ? t('sessions.movedTo', { what, project: projectLabel(project) })
      : t('sessions.movedOut', { what });
    announce({ text, undo, redo, isCurrent }, 'undo');
  };
  return (
    <FormModal title={t('reminders.moveHeading', { what })} action={t('reminders.moveAction')} onSubmit={move}>
      <Field
        autoFocus
        label={t('filters.project')}
        hint={t('sessions.projectHint')}
        value={typed}
        onChange={setTyped}
        onFocus={({ target }) => (target as HTMLInputElement).select()}
      />
      <div className="row wrap project-offers">
        {offered.slice(0, MOST_OFFERED).map(([project, label]) => (
          <Button key={project} look="chip" aria-pressed={fold(label) === sought} onPress={() => setTyped(label)}>
            <span className="one-line">{label}</span>
          </Button>
        ))}
        {offered.length > MOST_OFFERED && (
          <span className="muted small">{t('sessions.moreProjects', { count: offered.length - MOST_OFFERED })}</span>
        )}
      </div>
    </FormModal>
  );
}
