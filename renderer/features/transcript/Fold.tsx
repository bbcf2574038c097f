import './fold.css';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { type Revealing, useSessions } from '../../stores/sessions.ts';
import { setUnfolded, useTranscript } from '../../stores/transcript.ts';

interface Props {
  id: string;
  icon: LucideIcon;
  label: string;
  /** After the label, as in a terminal. */
  line?: string;
  /** After the label, in plain words. */
  about?: string;
  /** How it ended, if that was not well. */
  state?: string | undefined;
  failed?: boolean | undefined;
  /** Whether what the window was sent to is inside. It then opens by itself. */
  holds(sought: Revealing): boolean;
  /** Beside the line, whether or not it is open. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Fold({ id, icon: Icon, label, line, about, state, failed, holds, aside, children }: Props): ReactNode {
  const open = useTranscript(({ unfolded }) => unfolded.has(id));
  const sought = useSessions(({ revealing }) => (revealing && holds(revealing) ? revealing : null));
  useLayoutEffect(() => {
    if (sought) setUnfolded(id, true);
  }, [id, sought]);
  return (
    <div className="fold" data-failed={failed || undefined}>
      <div className="row fold-line">
        <button type="button" className="row" aria-expanded={open} onClick={() => setUnfolded(id, !open)}>
          <Icon />
          <span className="one-line">{label}</span>
          {line && <code className="one-line">{line.slice(0, 300)}</code>}
          {about && <q className="one-line">{about}</q>}
          {state && <span className="tag">{state}</span>}
          <ChevronRight className="chevron" />
        </button>
        {aside}
      </div>
      {open && <div className="fold-content">{children}</div>}
    </div>
  );
}
