from gatekeeper.agents.access import Access as Access
