import './import.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';

const MOST_LISTED = 200;

export interface FileRemark {
  path: string;
  title?: string | null | undefined;
  text: string;
  action?: ReactNode;
}

/** What there is to say of some files, under one line. */
export function FoldedFiles({ label, files, open }: { label: string; files: FileRemark[]; open?: boolean }): ReactNode {
  if (files.length === 0) return null;
  return (
    <details className="folded-files" open={open}>
      <summary>{label}</summary>
      <ul className="plain-list">
        {files.slice(0, MOST_LISTED).map(({ path, title, text, action }) => {
          const name = path.split(/[\\/]/).at(-1) ?? path;
          return (
            <li key={path + title + text} title={path}>
              <p className="card-title one-line">{title ?? name}</p>
              <p className="muted small user-text">{text.replaceAll(path, () => name)}</p>
              {action}
            </li>
          );
        })}
      </ul>
      {files.length > MOST_LISTED && (
        <p className="muted small">{t('import.andMore', { count: files.length - MOST_LISTED })}</p>
      )}
    </details>
  );
}
