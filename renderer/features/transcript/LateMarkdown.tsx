import type { ComponentProps, ReactNode } from 'react';
import { create } from 'zustand';
import type { Markdown } from './Markdown.tsx';

const useMarkdown = create<{ Loaded?: typeof Markdown }>(() => ({}));

export async function loadMarkdown(): Promise<void> {
  useMarkdown.setState({ Loaded: (await import('./Markdown.tsx')).Markdown });
}

/** For Today, which is drawn before the Markdown libraries are loaded. Until then it shows the plain text. */
export function LateMarkdown(props: ComponentProps<typeof Markdown>): ReactNode {
  const Loaded = useMarkdown((state) => state.Loaded);
  return Loaded ? <Loaded {...props} /> : <p className="user-text">{props.text}</p>;
}
