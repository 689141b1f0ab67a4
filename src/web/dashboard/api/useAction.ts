import { useState } from 'react';
import type { OperationResult } from 'urql';

interface Action {
  busy: boolean;
  error: unknown;
  perform: (work: () => Promise<unknown>) => void;
}

/** The state of something that the user asked for: under way, or failed. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'perform'>>({ busy: false, error: null });
  return {
    ...state,
    perform(work) {
      setState({ busy: true, error: null });
      work().then(
        () => setState({ busy: false, error: null }),
        (error: unknown) => setState({ busy: false, error }),
      );
    },
  };
}

/** An operation's data; its error is thrown. */
export async function dataOf<Data>(
  operation: PromiseLike<Pick<OperationResult<Data>, 'data' | 'error'>>,
): Promise<Data> {
  const { data, error } = await operation;
  if (error) throw error;
  return data!;
}
