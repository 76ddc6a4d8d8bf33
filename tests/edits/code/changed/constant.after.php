<?php
class Client { const LIMIT = 7; }
