pin GREETING
GREETING = 'it\'s ' 'fine'
