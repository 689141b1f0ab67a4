import { type ReactNode, useState } from 'react';
import { Icon } from './Icon.js';

export function CopyButton({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const [copied, setCopied] = useState(false);
  // Browsers give no clipboard to a page that another machine serves over plain HTTP.
  if (!isSecureContext) return null;
  return (
    <button
      type="button"
      onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
    >
      <Icon name={copied ? 'check' : 'copy'} />
      {children}
    </button>
  );
}
