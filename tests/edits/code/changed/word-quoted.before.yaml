pin enabled
enabled: no
