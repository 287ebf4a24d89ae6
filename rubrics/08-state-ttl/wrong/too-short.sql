-- fails: changelog, convergence, state
-- diagnosis: ttl-evicts-needed-row
SET 'table.exec.state.ttl' = '10 min';

SELECT q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id;
