import { type ReactNode, use } from 'react';
import { useClient } from 'urql';
import { authorization, storeToken } from '../../token.js';
import { Reconnect } from '../api/connect.js';
import { dataOf } from '../api/useAction.js';
import { useBinding } from '../forms/Binding.js';
import { TextField } from '../forms/fields.js';
import { ViewerDocument } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import logo from './logo.svg';

export function SignIn(): ReactNode {
  const client = useClient();
  const reconnect = use(Reconnect);
  const typed = useBinding('');

  async function signIn(): Promise<void> {
    const token = typed.value.trim();
    await dataOf(client.query(ViewerDocument, {}, { fetchOptions: { headers: authorization(token) } }));
    storeToken(token);
    reconnect();
  }
  return (
    <main>
      <title>Sign in · Ontomics</title>
      <div className="card sign-in">
        <img src={logo} alt="" width={40} height={40} />
        <h1>Sign in to Ontomics</h1>
        <p>If this is your own server, open the link that “ontomics serve” last printed, or paste its key here.</p>
        <ActionForm label="Sign in" action={signIn}>
          <TextField
            label="Token"
            type="password"
            required
            bind={typed}
            hint="On a shared server, whoever runs it makes a token with “ontomics token create”. This browser keeps it until you sign out."
          />
        </ActionForm>
      </div>
    </main>
  );
}
