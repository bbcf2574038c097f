import './page.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon?: LucideIcon;
  title: string;
  /** Quiet words after the title, such as the date. */
  aside?: ReactNode;
  tools?: ReactNode;
  /** It takes the whole width, and not one column. */
  isWide?: boolean;
  children: ReactNode;
}

export function Page({ icon: Icon, title, aside, tools, isWide, children }: Props): ReactNode {
  return (
    <div className="page" data-wide={isWide || undefined}>
      <header className="row page-heading">
        {Icon && <Icon />}
        <div className="grow page-title">
          <h1 className="one-line" dir="auto" title={title} tabIndex={-1}>
            {title}
          </h1>
          {aside && <p className="muted">{aside}</p>}
        </div>
        {tools}
      </header>
      {children}
    </div>
  );
}

export function Empty({ title, hint }: { title: string; hint: string }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <p className="muted">{hint}</p>
    </div>
  );
}
