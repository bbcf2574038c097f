import { Component, type ReactNode } from 'react';
import { t } from '../../shared/locales/window/index.ts';
import { explain } from '../i18n.ts';
import { Button } from './Button.tsx';

interface Props {
  children: ReactNode;
  /** Shown in place of the children, instead of a message. */
  fallback?: ReactNode;
}

/** Keeps one view's fault from blanking the whole window. */
export class ErrorBoundary extends Component<Props, { fault: string | null }> {
  override state: { fault: string | null } = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: explain(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    if (this.props.fallback) return this.props.fallback;
    return (
      <div className="empty" role="alert">
        <p>{t('common.crashed')}</p>
        <p className="muted user-text">{this.state.fault}</p>
        <Button onPress={() => this.setState({ fault: null })}>{t('common.retry')}</Button>
      </div>
    );
  }
}
