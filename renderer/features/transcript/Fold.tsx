import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { setUnfolded, useTranscript } from '../../stores/transcript.ts';

interface Props {
  id: string;
  icon: LucideIcon;
  label: string;
  failed?: boolean;
  children: ReactNode;
}

export function Fold({ id, icon: Icon, label, failed, children }: Props): ReactNode {
  const open = useTranscript((state) => state.unfolded.has(id));
  return (
    <div className="fold" data-failed={failed || undefined}>
      <button type="button" className="row" aria-expanded={open} onClick={() => setUnfolded(id, !open)}>
        <Icon />
        <span className="one-line">{label}</span>
        <ChevronRight className="chevron" />
      </button>
      {open && <div className="fold-content">{children}</div>}
    </div>
  );
}
