-- fails: changelog, convergence, state
-- diagnosis: wrong-rows
SELECT q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id
WHERE r.response_id IN (11, 22, 23);
