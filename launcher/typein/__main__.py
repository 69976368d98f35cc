import sys

from typein._cli.main import main

sys.exit(main())
