SELECT product, price * quantity AS total
FROM {{ ref('sales') }}
WHERE coupon IS DISTINCT FROM 'STAFF';
