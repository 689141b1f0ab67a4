import { type ReactNode, useEffect, useEffectEvent, useId, useState } from 'react';

const PAUSE_MILLISECONDS = 200;

interface Props {
  label: string;
  placeholder: string;
  value: string | null;
  onChange: (value: string | null) => void;
}

/** Text that chooses what a view shows. It takes effect once typing rests, so that drawing never holds typing up. */
export function TextPicker({ label, placeholder, value, onChange }: Props): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const apply = useEffectEvent((text: string) => onChange(text || null));
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => apply(typed), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <div className="picker">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="search"
        size={36}
        placeholder={placeholder}
        value={typed ?? value ?? ''}
        onChange={({ target }) => setTyped(target.value)}
      />
    </div>
  );
}
