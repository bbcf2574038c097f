import './page.css';
import type { ReactNode } from 'react';

export function Page({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="page">
      <header className="row page-bar">
        <h1 className="grow" tabIndex={-1}>
          {title}
        </h1>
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
