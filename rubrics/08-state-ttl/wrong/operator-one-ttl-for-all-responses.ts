// fails: changelog, convergence
// may-fail: state
// diagnosis: wrong-rows
// The responses are one value, so each new one starts the time of them all afresh.
import type { Operator } from 'rowkind';

const KEEP = { ttl: '1h' };

export default {
  keyBy: { requests: (request) => request.request_id, responses: (response) => response.request_id },

  processElement({ table, row }, ctx) {
    const path = ctx.valueState<string>('path', KEEP);
    const responses = ctx.valueState<{ response_id: number; status: number }[]>('responses', KEEP);
    const earlier = responses.value() ?? [];
    if (table === 'requests') {
      path.update(row.path);
      for (const response of earlier) ctx.collect({ request_id: ctx.key, path: row.path, ...response });
    } else {
      const response = { response_id: row.response_id, status: row.status };
      responses.update([...earlier, response]);
      if (path.value() !== undefined) ctx.collect({ request_id: ctx.key, path: path.value(), ...response });
    }
  },
} satisfies Operator;
