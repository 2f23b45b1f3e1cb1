"""The stand-alone program's entry point."""

import multiprocessing

if __name__ == "__main__":
    # A worker process is this same program started again, and must turn aside before anything else runs.
    multiprocessing.freeze_support()

    from bomber_campaign.cli import main

    main()
