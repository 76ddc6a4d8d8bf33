pin Client.LIMIT
<?php
class Client { const LIMIT = 5; }
