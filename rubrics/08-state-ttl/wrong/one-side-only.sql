-- fails: changelog, convergence, state
-- diagnosis: ttl-on-one-side
SELECT /*+ STATE_TTL('q' = '1h') */ q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id;
