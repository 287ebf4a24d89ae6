import type { Operator } from 'rowkind';

// A first attempt: a regular join, which keeps both sides for ever.
export default {
  keyBy: { requests: (request) => request.request_id, responses: (response) => response.request_id },

  processElement({ table, row }, ctx) {
    const paths = ctx.listState<string>('requests');
    const responses = ctx.listState<{ response_id: number; status: number }>('responses');
    if (table === 'requests') {
      paths.add(row.path);
      for (const response of responses.get()) ctx.collect({ request_id: ctx.key, path: row.path, ...response });
    } else {
      const response = { response_id: row.response_id, status: row.status };
      responses.add(response);
      for (const path of paths.get()) ctx.collect({ request_id: ctx.key, path, ...response });
    }
  },
} satisfies Operator;
