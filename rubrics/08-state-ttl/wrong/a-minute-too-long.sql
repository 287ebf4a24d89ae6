-- fails: changelog, convergence
-- diagnosis: ttl-too-long
SET 'table.exec.state.ttl' = '61 min';

SELECT q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id;
