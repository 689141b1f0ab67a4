import { runCommand } from './commands.js';

const capitalized = (name) => name[0].toUpperCase() + name.slice(1);

/** Uses a running server as a user would: over HTTP and through the commands. */
export class TestClient {
  constructor(
    public url,
    public token?,
  ) {}

  /** The same server, with another token or none. */
  as(token?) {
    return new TestClient(this.url, token);
  }

  /** Creates a token and returns a client that uses it. */
  async withNewToken(name, role) {
    return this.as((await this.get(`mutation { createToken(name: "${name}", role: ${role}) { secret } }`)).secret);
  }

  get credentials() {
    return this.token ? { authorization: `Bearer ${this.token}` } : {};
  }

  fetch(path, { headers = {}, ...options } = {}) {
    return fetch(this.url + path, { headers: { ...this.credentials, ...headers }, ...options });
  }

  async send(query, variables?) {
    const headers = { 'content-type': 'application/json' };
    const response = await this.fetch('/graphql', {
      method: 'POST',
      headers,
      body: JSON.stringify({ query, variables }),
    });
    return JSON.parse(await response.text());
  }

  /** The value of the query's one field. An error is thrown as "CODE: message". */
  async get(query, variables?) {
    const { data, errors } = await this.send(query, variables);
    if (errors) throw new Error(`${errors[0].extensions.code}: ${errors[0].message}`);
    return Object.values(data)[0];
  }

  /** Asks for an analysis once. */
  ask(analysis, input, fields = 'id status', args = '') {
    return this.get(
      `query ($input: ${capitalized(analysis)}Input!) { ${analysis}(input: $input ${args}) { ${fields} } }`,
      { input },
    );
  }

  /** The result of an analysis, however long it takes. */
  async result(analysis, input, fields) {
    for (;;) {
      const run = await this.ask(analysis, input, `status error { message } result { ${fields} }`, 'wait: 60');
      if (run.status === 'SUCCEEDED') return run.result;
      if (!['QUEUED', 'RUNNING'].includes(run.status)) throw new Error(`${run.status}: ${run.error?.message}`);
    }
  }

  /** Every node of one of a result's lists. */
  async nodes(analysis, input, list, fields, { args = '', first = 1000 } = {}) {
    const nodes = [];
    for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
      const paging = `first: ${first}, after: ${JSON.stringify(page.endCursor)} ${args}`;
      const result = await this.result(
        analysis,
        input,
        `${list}(${paging}) { nodes { ${fields} } pageInfo { hasNextPage endCursor } }`,
      );
      nodes.push(...result[list].nodes);
      page = result[list].pageInfo;
    }
    return nodes;
  }

  command(...args) {
    return runCommand(args, { env: { ONTOMICS_URL: this.url, ONTOMICS_TOKEN: this.token ?? '' } });
  }

  /** What a command prints; it must succeed. */
  async output(...args) {
    const { code, stdout, stderr } = await this.command(...args);
    if (code !== 0) throw new Error(stderr);
    return stdout;
  }

  async upload(name, body) {
    return (await (await this.fetch(`/uploads?name=${name}`, { method: 'POST', body })).json()).id;
  }

  /** Imports over HTTP. `files` gives the content for each field that takes an upload. */
  async import(kind, files, options) {
    const input = { ...options };
    for (const [field, content] of Object.entries(files)) {
      const id = await this.upload(`${field}.txt`, content);
      input[field] = field === 'files' ? [id] : id;
    }
    const { id } = await this.get(`mutation ($input: ${kind}ImportInput!) { import${kind}(input: $input) { id } }`, {
      input,
    });
    const { error, report } = await this.get(
      `{ import(id: "${id}", wait: 60) { error { code message } report { summary notes counts { name value } } } }`,
    );
    if (error) throw new Error(`${error.code}: ${error.message}`);
    return report;
  }

  setAttribute(dataset, attribute, values) {
    return this.get(
      `mutation ($dataset: String!, $attribute: String!, $values: [SampleValueInput!]!) {
        setAttribute(dataset: $dataset, attribute: $attribute, values: $values) { kind } }`,
      { dataset, attribute, values: Object.entries(values).map(([sample, value]) => ({ sample, value })) },
    );
  }
}
