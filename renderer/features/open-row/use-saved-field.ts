import { useEffect, useRef, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { excerpt } from '../../../shared/text.ts';
import { explain } from '../../i18n.ts';
import { showToast } from '../../stores/toasts.ts';

/** What could not be saved when its field went away. It is there again when the field is. */
const unsaved = new Map<string, { text: string; startedFrom: string }>();

const LONGEST_QUOTED = 120;

export interface SavedField {
  text: string;
  error: string | undefined;
  type(text: string): void;
  /** Resolves to whether all that was typed is stored. `isLeaving` is set when the field is going away. */
  save(isLeaving?: boolean): Promise<boolean>;
  /** Set once a save was refused because the stored text had changed under the typing. It settles which one stays. */
  choose: ((whose: 'mine' | 'theirs') => void) | undefined;
}

/** The text of a field that saves itself: what is typed, until that is stored, and otherwise what is stored. */
export function useSavedField(
  name: string,
  stored: string,
  write: (text: string, before: string, isLeaving: boolean) => Promise<unknown>,
): SavedField {
  const [typed, setTyped] = useState(unsaved.get(name)?.text);
  const [error, setError] = useState<string>();
  const latest = useRef({
    typed,
    stored,
    write,
    isShown: true,
    writing: undefined as { text: string; isStored: Promise<boolean> } | undefined,
  });
  Object.assign(latest.current, { stored, write });
  const startedFrom = useRef(unsaved.get(name)?.startedFrom ?? stored);
  const type = (text: string | undefined): void => {
    if (latest.current.typed === undefined) startedFrom.current = latest.current.stored;
    latest.current.typed = text;
    setTyped(text);
    setError(undefined);
  };

  const save = (isLeaving = false): Promise<boolean> => {
    const now = latest.current;
    const text = now.typed;
    const before = now.writing?.text ?? now.stored;
    unsaved.delete(name);
    if (text === undefined || text === before) {
      if (!now.writing) type(undefined);
      return now.writing?.isStored ?? Promise.resolve(true);
    }
    const changedTo = !now.writing && now.stored !== startedFrom.current ? now.stored : undefined;
    const writingIt =
      changedTo === undefined
        ? now.write(text, before, isLeaving)
        : Promise.reject(new Error(t('form.changedElsewhere', { text: excerpt(changedTo, LONGEST_QUOTED) })));
    const isStored = writingIt.then(
      () => {
        startedFrom.current = now.typed === text ? now.stored : text;
        if (now.typed === text) type(undefined);
        return true;
      },
      (failure: unknown) => {
        if (now.isShown) setError(explain(failure));
        else {
          unsaved.set(name, { text, startedFrom: startedFrom.current });
          showToast({ text: t('form.notSaved', { cause: explain(failure) }), error: true });
        }
        return false;
      },
    );
    const writing = { text, isStored };
    now.writing = writing;
    return isStored.finally(() => {
      if (now.writing === writing) now.writing = undefined;
    });
  };

  // biome-ignore lint/correctness/useExhaustiveDependencies: `save` reads only what `latest` holds
  useEffect(() => {
    const leave = (): void => void save(true);
    latest.current.isShown = true;
    window.addEventListener('beforeunload', leave);
    return () => {
      window.removeEventListener('beforeunload', leave);
      latest.current.isShown = false;
      leave();
    };
  }, []);
  const choose = (whose: 'mine' | 'theirs'): void => {
    startedFrom.current = stored;
    if (whose === 'mine') void save();
    else type(undefined);
  };
  const isInConflict = error !== undefined && stored !== startedFrom.current;
  return { text: typed ?? stored, error, type, save, choose: isInConflict ? choose : undefined };
}
