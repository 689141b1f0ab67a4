import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  placeholder: string;
  value: string | null;
  onChange: (value: string | null) => void;
}

/** Text that chooses what a view shows. The input keeps its own value, so that drawing never holds up typing. */
export function TextPicker({ label, placeholder, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="picker">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="search"
        size={36}
        placeholder={placeholder}
        defaultValue={value ?? ''}
        onChange={({ target }) => onChange(target.value || null)}
      />
    </div>
  );
}
